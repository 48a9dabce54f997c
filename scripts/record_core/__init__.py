"""Writes the programs of the core without a CPU, from what the C schemes send to the fabric."""
