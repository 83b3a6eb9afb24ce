//! Lattice patterns as formulas, their calibration, and the settings of a part.
