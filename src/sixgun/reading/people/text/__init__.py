"""People in running text: stat lines and blocks, among headings, lists and prose."""
