//! What the fuzz targets check.
