"""Running cgc's parsers without a database, quickly and repeatably."""
