"""What a lesson is written with. It names no lesson."""
