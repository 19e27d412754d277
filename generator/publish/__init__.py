"""A course in, a site out: what is stale, workers, safe writing and the preview."""
