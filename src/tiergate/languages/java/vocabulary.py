"""What the libraries of Java call things."""

from posixpath import dirname

from tiergate.languages.tables import Names, Vocabulary


def _package(path: str) -> str:
    return dirname(path).rpartition("/java/")[2]


VOCABULARY = Vocabulary(
    network=Names(
        "java.net.http.* HttpClient.* okhttp3.* Socket net.Socket .openConnection .openStream"
    ),
    files=Names(
        "Files.* java.nio.file.Files.* FileInputStream FileOutputStream FileReader FileWriter "
        "io.FileInputStream io.FileOutputStream io.FileReader io.FileWriter"
    ),
    database=Names(
        "DriverManager.getConnection .prepareStatement .createStatement .executeQuery "
        ".executeUpdate .createQuery"
    ),
    interaction=Names(
        "out.print out.println out.printf System.console Scanner util.Scanner "
        ".showMessageDialog .showConfirmDialog"
    ),
    serialisation=Names(
        ".toJson .fromJson .writeValue .writeValueAsString .readValue .writeObject .readObject"
    ),
    shells=Names(),
    processes=Names("ProcessBuilder lang.ProcessBuilder getRuntime.exec .command"),
    recursive_deletes=Names(
        ".deleteDirectory .deleteRecursively .deleteDirectoryContents .cleanDirectory "
        "FileUtils.forceDelete FileUtils.deleteQuietly"
    ),
    deletes_if_recursive=Names(".delete .deleteIfExists"),
    tree_walks=Names("Files.walk Files.walkFileTree"),
    quoting=Names("Integer.parseInt Long.parseLong .escapeXSI .enquoteIdentifier"),
    outside=Names("System.getenv System.getProperty System.in"),
    temporary=Names(".createTempDirectory .createTempFile .createTempDir"),
    prompts=Names(".readLine .nextLine .showConfirmDialog"),
    exits=Names("System.exit"),
    delays=Names(
        ".sleep .wait .await .awaitTermination .setSoTimeout .setConnectTimeout .setReadTimeout "
        ".connectTimeout .timeout .orTimeout .schedule .scheduleAtFixedRate .tryLock "
        ".tryAcquire"
    ),
    file_reads=Names(
        ".readString .readAllBytes .readAllLines Files.lines .readFileToString "
        ".newBufferedReader FileReader io.FileReader FileInputStream io.FileInputStream"
    ),
    assertions=Names("fail .fail"),
    test_prefixes=("test",),
    shares_a_package=lambda test, source: _package(test) == _package(source),
    test_marks=(b"Test",),
)
