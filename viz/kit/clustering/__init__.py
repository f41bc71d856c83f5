"""What k-means and the Gaussian mixture share: their starts, the search among others, and the plot against k."""
