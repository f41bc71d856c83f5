"""All that descents share: rates, optimisers, batches, decay, endings and advice, and the update's words."""
