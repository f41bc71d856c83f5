"""The process in which a student's code runs. It is no sandbox: it only keeps accidents away from the window."""
