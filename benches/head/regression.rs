//! Logistic regression with a ridge penalty, by dual coordinate ascent.

/// On inputs scaled to unit variance. Strong, because there are few examples for each weight.
const PENALTY: f32 = 700.0;
const PASSES: usize = 25;

pub struct Example<'a> {
    pub inputs: &'a [f32],
    /// The log-odds before anything is learned.
    pub offset: f32,
    pub label: bool,
}

pub struct Head {
    pub weights: Vec<f32>,
    pub constant: f32,
}

pub fn fit(examples: &[Example]) -> Head {
    let scales: Vec<_> = (0..examples[0].inputs.len()).map(|at| scale(examples, at)).collect();
    let standardise = |example: &Example| -> Vec<f32> {
        let inputs = example.inputs.iter().zip(&scales);
        inputs.map(|(input, (mean, spread))| (input - mean) / spread).chain([INTERCEPT]).collect()
    };
    let rows: Vec<_> = examples.iter().map(standardise).collect();

    // At the optimum, the weights are the sum of the rows times their errors, over the penalty.
    let mut errors = vec![0.0; rows.len()];
    let mut weights = vec![0.0; scales.len() + 1];
    let mut order: Vec<_> = (0..rows.len()).collect();
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..PASSES {
        random.shuffle(&mut order);
        for &at in &order {
            let (row, example) = (&rows[at], &examples[at]);
            let chance = 1.0 / (1.0 + libm::expf(-example.offset - dot(&weights, row)));
            let error = f32::from(example.label) - chance;
            let step = (error - errors[at]) / (1.0 + dot(row, row) / (4.0 * PENALTY));
            errors[at] += step;
            weights.iter_mut().zip(row).for_each(|(weight, x)| *weight += step * x / PENALTY);
        }
    }

    let intercept = INTERCEPT * weights[scales.len()];
    let (means, spreads): (Vec<_>, Vec<_>) = scales.into_iter().unzip();
    let weights: Vec<_> = weights.iter().zip(spreads).map(|(w, spread)| w / spread).collect();
    Head { constant: intercept - dot(&weights, &means), weights }
}

/// The constant input. Large, so that the penalty barely holds its weight back.
const INTERCEPT: f32 = 10.0;

impl Head {
    pub fn log_odds(&self, example: &Example) -> f32 {
        example.offset + dot(&self.weights, example.inputs) + self.constant
    }
}

/// The mean and standard deviation of one input.
fn scale(examples: &[Example], at: usize) -> (f32, f32) {
    let values = || examples.iter().map(|example| example.inputs[at]);
    let count = examples.len() as f32;
    let mean = values().sum::<f32>() / count;
    (mean, (values().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt())
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
