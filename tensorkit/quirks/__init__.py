"""What exists only to give exactly PyTorch's results. None of it is needed to understand a tensor."""
