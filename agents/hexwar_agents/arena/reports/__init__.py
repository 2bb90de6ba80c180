"""What is written about finished games: CSV, HTML, Markdown and replays."""
