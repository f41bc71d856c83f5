"""Machine-learning algorithms as generators that yield each phase. They need numpy alone."""
