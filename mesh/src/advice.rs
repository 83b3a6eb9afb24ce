//! STL and OBJ have no units, so a model that is too small to be meant suggests which they were.

use std::fmt;

use crate::Units;
use crate::wording::figure;

/// Millimetres across, under which a model is surely in other units.
const SPECK: f64 = 1.0;
/// Millimetres across, under which it may well be in inches.
const SMALL: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitsAdvice {
    pub likely: Units,
    /// The model's longest side in millimetres, as it is read now.
    pub across: f64,
}

impl UnitsAdvice {
    pub(crate) fn for_size(across: f64) -> Option<Self> {
        // Over 0.4, metres would fit no resin printer, while inches give a part of 10 mm or more.
        let likely = if across < 0.4 { Units::M } else { Units::In };
        (across < SMALL).then_some(Self { likely, across })
    }

    /// Whether the model is too small to slice until its units are chosen.
    pub fn is_speck(&self) -> bool {
        self.across < SPECK
    }
}

impl fmt::Display for UnitsAdvice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let read_as = |units: Units| {
            format!(
                "in {} (--units {units}) it is {} mm",
                units.name(),
                figure(self.across * units.millimetres())
            )
        };
        write!(f, "The model is only {} mm across. ", figure(self.across))?;
        if self.is_speck() {
            let other = if self.likely == Units::M { Units::In } else { Units::M };
            write!(
                f,
                "Its units are probably {}: {}; {}.",
                self.likely.name(),
                read_as(self.likely),
                read_as(other)
            )
        } else {
            write!(f, "It may have been drawn in other units: {}.", read_as(self.likely))
        }
    }
}
