"""Read queries. They return plain report types, never table rows."""
