"""The world outside the process: files, downloads, other programs and the console."""
