//! Generated sample models.
