"""Tries, sessions and the guards that stop stuck loops."""
