"""What every cog uses: replying, routing buttons, options and safe text."""
