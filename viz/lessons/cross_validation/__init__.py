"""Cross-validation of polynomial fits, and their bias and variance."""
