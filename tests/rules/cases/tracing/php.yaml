cases:
  shell-named-by-a-string:
    expect: {R1: quiet, R4: violated}
    after:
      src/count.php: |
        <?php

        function lines($name)
        {
            $call = 'shell_exec';
            return $call("wc -l $name");
        }

  process-opened-with-a-string:
    expect: {R1: quiet, R4: violated}
    after:
      src/count.php: |
        <?php

        function lines($name)
        {
            return proc_open('wc -l ' . $name, [], $pipes);
        }

  process-opened-with-a-list:
    expect: {R1: quiet, R4: quiet}
    after:
      src/count.php: |
        <?php

        function lines($name)
        {
            return proc_open(['wc', '-l', $name], [], $pipes);
        }

  another-class-passes-its-own:
    expect: {R1: quiet, R4: quiet}
    after:
      src/Disk.php: |
        <?php

        class Disk
        {
            public static function wipe($folder)
            {
                File::deleteDirectory($folder);
            }
        }
      src/job.php: |
        <?php

        Disk::wipe(sys_get_temp_dir() . '/job');
