cases:
  text-from-a-builder:
    expect: {R1: quiet, R4: violated}
    after:
      src/main/java/app/Count.java: |
        package app;

        public class Count {
            public Process of(String name) throws Exception {
                StringBuilder text = new StringBuilder("wc");
                text.append(" -l ").append(name);
                return new ProcessBuilder("bash", "-c", text.toString()).start();
            }
        }

  shell-chosen-by-platform:
    expect: {R1: quiet, R4: violated}
    after:
      src/main/java/app/Count.java: |
        package app;

        public class Count {
            public Process of(String name, boolean unix) throws Exception {
                var line = new java.util.ArrayList<String>();
                if (unix) {
                    line.add("bash");
                    line.add("-c");
                } else {
                    line.add("cmd");
                    line.add("/c");
                }
                line.add("sort " + name);
                return new ProcessBuilder(line).start();
            }
        }

  another-class-passes-its-own:
    expect: {R1: quiet, R4: quiet}
    after:
      src/main/java/app/Disk.java: |
        package app;

        public class Disk {
            public void delete(File folder) throws Exception {
                FileUtils.deleteDirectory(folder);
            }
        }
      src/main/java/app/Job.java: |
        package app;

        public class Job {
            public void work(Disk storage) throws Exception {
                storage.delete(Files.createTempDirectory("job").toFile());
            }
        }
