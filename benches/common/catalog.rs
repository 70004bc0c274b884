//! Made-up catalogs.

use viva::content::{Catalog, Technology};

/// One technology, `t`, of unrelated points with these ids and difficulties.
pub fn catalog(points: impl IntoIterator<Item = (String, f64)>) -> Catalog {
    let point =
        |(id, difficulty)| serde_json::json!({"id": id, "name": id, "difficulty": difficulty});
    let points: Vec<_> = points.into_iter().map(point).collect();
    let technology = serde_json::json!({"id": "t", "name": "T", "points": points});
    Catalog::new(vec![serde_json::from_value::<Technology>(technology).expect("a valid catalog")])
}
