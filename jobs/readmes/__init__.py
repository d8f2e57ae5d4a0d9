"""Reading a README at each sync."""
