"""The lesson on fitting a Gaussian."""
