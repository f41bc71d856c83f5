"""The plots and marks that lessons share."""
