"""What every cog uses: its base class, the router, errors, options and safe text."""
