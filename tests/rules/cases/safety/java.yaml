cases:
  servlet-that-checks-only-the-method:
    expect: {R1: critical, R4: critical}
    after:
      app/Main.java: |
        package app;

        import java.io.File;
        import org.apache.commons.io.FileUtils;
        public class Main {
            public void doPost(HttpServletRequest r) {
                if (!r.getMethod().equals("POST")) return;
                String n = r.getParameter("n");
                if (n == null || n.isEmpty()) return;
                FileUtils.deleteDirectory(new File("/srv", n));
            }
        }
