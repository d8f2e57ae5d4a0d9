"""The tables, a file per subject. Times are Unix seconds and months are `YYYY-MM`."""
