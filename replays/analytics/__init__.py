"""What analysts use: SQL views, a dashboard, a console, a paged API and exports."""
