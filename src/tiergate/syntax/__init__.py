"""The common syntax tree, and the means to lower a grammar's tree to it."""
