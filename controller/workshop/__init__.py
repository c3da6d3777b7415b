"""Tools for whoever builds or tests a table: guided set-up, the doctor, and the rigs."""
