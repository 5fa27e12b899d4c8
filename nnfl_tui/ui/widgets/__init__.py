"""Panes that know no network: bit grids, galleries, matrices, tables, plots and the log."""
