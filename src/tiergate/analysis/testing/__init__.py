"""What tests assert, for R10 and for behaviour tests. Loaded by way of `facts.test_files`."""
