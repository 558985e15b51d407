//! Points and directions in the plane of a picture.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

/// As on a screen, `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// One of `count` points on the unit circle, clockwise from the top.
    pub fn on_circle(at: usize, count: usize) -> Self {
        // Machines differ in the last bit of a sine, and pictures must not.
        let rounded = |value: f64| (value * 1e9).round() / 1e9;
        let (sine, cosine) = (TAU * at as f64 / count as f64).sin_cos();
        Self::new(rounded(sine), rounded(-cosine))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// A quarter turn of it.
    pub fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1, unless it is 0.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::EPSILON))
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(f64::EPSILON);
        (self - (from + along * share.clamp(0.0, 1.0))).length()
    }

    /// The top left and bottom right corners of the box around some points.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let boxes = points.into_iter().map(|point| (point, point));
        let joined = boxes.reduce(|(least, most), (point, _)| {
            (
                Self::new(least.x.min(point.x), least.y.min(point.y)),
                Self::new(most.x.max(point.x), most.y.max(point.y)),
            )
        });
        joined.unwrap_or_default()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
