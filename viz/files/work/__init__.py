"""Where the user's work is kept between one start and the next. docs/your-work.md describes the folder."""
