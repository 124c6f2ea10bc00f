//! The exact Euclidean distance transform, in two passes (Meijster, Roerdink and Hesselink).

/// For each cell, the squared distance in cells to the nearest marked one. With none marked, it is
/// larger than any distance within the grid.
pub fn squared_distances(marked: &[bool], columns: usize) -> Vec<u32> {
    if marked.is_empty() {
        return Vec::new();
    }
    let far = (columns + marked.len() / columns) as u32;
    let mut distances: Vec<u32> = marked.iter().map(|marked| if *marked { 0 } else { far }).collect();
    // First the distance up or down each column, a whole row at a time.
    let relax = |known: &mut [u32], row: &mut [u32]| {
        row.iter_mut().zip(known.iter()).for_each(|(cell, neighbour)| *cell = (*cell).min(neighbour + 1));
    };
    distances.chunks_exact_mut(columns).reduce(|known, row| (relax(known, row), row).1);
    distances.rchunks_exact_mut(columns).reduce(|known, row| (relax(known, row), row).1);

    // Then, along each row, the lower envelope of one parabola for each column.
    let mut envelope: Vec<Parabola> = Vec::with_capacity(columns);
    for row in distances.chunks_exact_mut(columns) {
        envelope.clear();
        for (column, height) in (0..).zip(row.iter()) {
            let mut next = Parabola { column, lift: (height * height) as i32, lowest_from: 0 };
            while envelope.pop_if(|last| last.at(last.lowest_from) > next.at(last.lowest_from)).is_some() {}
            if let Some(last) = envelope.last() {
                next.lowest_from = 1 + (next.at(0) - last.at(0)) / (2 * (column - last.column));
            }
            if next.lowest_from < columns as i32 {
                envelope.push(next);
            }
        }
        let mut end = columns as i32;
        for parabola in envelope.iter().rev() {
            for column in parabola.lowest_from..end {
                row[column as usize] = parabola.at(column) as u32;
            }
            end = parabola.lowest_from;
        }
    }
    distances
}

struct Parabola {
    column: i32,
    lift: i32,
    lowest_from: i32,
}

impl Parabola {
    fn at(&self, column: i32) -> i32 {
        (column - self.column).pow(2) + self.lift
    }
}
