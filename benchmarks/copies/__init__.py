"""Recall on copies that maintainers later merged."""
