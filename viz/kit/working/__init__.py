"""What is said about a step: formulas, sums, questions and phrases."""
