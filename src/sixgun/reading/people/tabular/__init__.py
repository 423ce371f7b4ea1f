"""People in rows and columns: CSV, tables in a paste, and workbooks."""
