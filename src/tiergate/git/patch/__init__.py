"""Reading patch files, and applying them in memory."""
