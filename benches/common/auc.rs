//! The area under the ROC curve.

/// The chance that a pass was scored above a miss. Ties count half.
pub fn auc(mut scored: Vec<(f64, bool)>) -> f64 {
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut passes, mut misses, mut ordered_pairs) = (0.0, 0.0, 0.0);
    for tied in scored.chunk_by(|a, b| a.0 == b.0) {
        let passed = tied.iter().filter(|(_, passed)| *passed).count() as f64;
        let missed = tied.len() as f64 - passed;
        ordered_pairs += passed * (misses + missed / 2.0);
        (passes, misses) = (passes + passed, misses + missed);
    }
    ordered_pairs / (passes * misses)
}
