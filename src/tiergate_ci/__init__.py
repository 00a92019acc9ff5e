"""The step that the GitHub action and the GitLab template run: `python -m tiergate_ci FLAGS`.

It is `tiergate check`, and also asks the platform who accepted a REVIEW. It is a package of its
own so that `tiergate` has no code that uses the network.
"""
