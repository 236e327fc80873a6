"""The two articles' maze programs, written on the public headers as any port would be."""
