"""The four detectors. Each reads the commits of one author, oldest first."""
