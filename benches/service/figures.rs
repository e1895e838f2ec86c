//! Medians and ratios. A machine's speed drifts, so what is compared is measured in turn.

/// One subject's value in each round.
pub struct Samples(pub Vec<f64>);

impl Samples {
    pub fn median(&self) -> f64 {
        let mut values = self.0.clone();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    }

    pub fn lowest(&self) -> f64 {
        self.0.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub fn highest(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }

    /// The median of the rounds' ratios, with the lowest and the highest.
    pub fn ratio_to(&self, other: &Samples) -> String {
        let ratios = Samples(self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect());
        let [median, lowest, highest] =
            [ratios.median(), ratios.lowest(), ratios.highest()].map(rounded);
        format!("{median}x ({lowest} to {highest})")
    }
}

/// Measures every subject once in each round.
pub fn in_turn<Subject: Copy, Value, const N: usize>(
    rounds: usize,
    subjects: [Subject; N],
    measure: impl Fn(Subject) -> Value,
) -> [Vec<Value>; N] {
    let mut values = subjects.map(|_| Vec::new());
    for _ in 0..rounds {
        for (subject, values) in subjects.into_iter().zip(&mut values) {
            values.push(measure(subject));
        }
    }
    values
}

/// To three significant digits, or to a whole number.
pub fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
