"""What parsed code says, in the same terms for every language."""
