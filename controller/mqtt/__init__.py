"""Many tables: each publishes to a broker, and `referee venue` listens."""
