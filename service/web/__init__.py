"""What people look at: the dashboard, plots and diagrams."""
