"""The open runs, and the player and worker thread that move them."""
