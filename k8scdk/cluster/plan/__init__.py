"""What applying an app would do. Nothing here changes the cluster; `planner.py` is the place to start."""
