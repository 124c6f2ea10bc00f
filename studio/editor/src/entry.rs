//! Sizes that are typed while drawing or over a dimension, and drawing by the keys alone.

use crate::{Action, Dimension, Editor, Scene, Tool, dragging};
use leeway_plan::units::parse_angle;
use leeway_plan::{OpeningKind, Vec2};

const LONGEST: usize = 30;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub texts: [String; 2],
    /// The one that is being typed in.
    pub field: usize,
    /// Why it was not taken.
    pub fault: Option<String>,
    pub dimension: Option<Dimension>,
}

impl Editor {
    pub fn entry(&self) -> Option<&Entry> {
        self.entry.as_ref()
    }

    /// What can be typed just now.
    pub fn fields(&self) -> &'static [&'static str] {
        match self.tool {
            _ if self.entry.as_ref().is_some_and(|entry| entry.dimension.is_some()) => &["Length"],
            Tool::Wall(_) | Tool::Outline => &["Length", "Angle"],
            Tool::Room => &["Inside width", "Inside depth"],
            Tool::Opening(OpeningKind::Door) => &["Clear width"],
            Tool::Opening(_) => &["Width"],
            _ => &[],
        }
    }

    /// Millimetres, or degrees for an angle.
    pub(crate) fn typed(&self, scene: &Scene) -> Result<[Option<f64>; 2], String> {
        let read = |field: usize| {
            let text =
                self.entry.as_ref().map(|entry| entry.texts[field].trim()).filter(|text| !text.is_empty());
            text.map(|text| match (self.fields().get(field), scene.units.parse(text)) {
                (Some(&"Angle"), _) => parse_angle(text),
                (_, Ok(..0)) => Err("A length cannot be negative.".to_owned()),
                (_, length) => length.map(f64::from),
            })
            .transpose()
        };
        Ok([read(0)?, read(1)?])
    }

    /// Says whether it took the letter. A digit starts an entry, and `x` or Tab goes on to its other field.
    pub fn type_letter(&mut self, scene: &Scene, letter: char) -> bool {
        let count = self.fields().len();
        if count == 0 || (self.entry.is_none() && !letter.is_ascii_digit()) {
            return false;
        }
        self.pointer.get_or_insert(self.camera.viewport.centre());
        if self.chain.is_empty() && matches!(self.tool, Tool::Wall(_) | Tool::Outline) {
            self.chain.extend(self.target(scene).map(|target| target.at));
        }
        let entry = self.entry.get_or_insert_default();
        let text = &mut entry.texts[entry.field];
        match letter {
            '\t' | 'x' | 'X' | '×' | '*' | '<' | '@' | ';' => entry.field = (entry.field + 1) % count,
            '\u{8}' if text.is_empty() => entry.field = 0,
            '\u{8}' => drop(text.pop()),
            _ if text.len() < LONGEST && !(text.is_empty() && letter == ' ') => text.push(letter),
            _ => {}
        }
        entry.fault = None;
        true
    }

    /// Takes what is typed or, with nothing typed, clicks where the pointer is.
    pub fn enter(&mut self, scene: &Scene) -> Option<Action> {
        let (typed, pixel) = (self.typed(scene), *self.pointer.get_or_insert(self.camera.viewport.centre()));
        let on_a_wall = self.drawn(scene).is_some();
        let Some(entry) = &mut self.entry else {
            let is_at_its_last_corner = self
                .target(scene)
                .zip(self.anchor())
                .is_some_and(|(end, last)| end.at.distance(last) <= self.reach());
            if let Some(room) = self.closed(scene).filter(|_| is_at_its_last_corner) {
                self.chain.clear();
                return Some(room);
            }
            return self.take_hold(scene, pixel, None).or_else(|| self.released(scene));
        };
        match (entry.dimension.clone(), typed) {
            (_, Err(why)) => entry.fault = Some(why),
            (Some(dimension), Ok([length, _])) => {
                (self.entry, self.measured) = (None, None);
                return dimension.set(scene, length?);
            }
            (None, Ok([Some(_), None])) if self.tool == Tool::Room && entry.field == 0 => entry.field = 1,
            _ if matches!(self.tool, Tool::Opening(_)) && !on_a_wall => {
                entry.fault = Some("Now click the wall that it goes in.".to_owned())
            }
            _ => return self.set_down(scene, true),
        }
        None
    }

    /// After a typed length it draws that way. Otherwise it moves the selection, or a drawing tool's pointer.
    pub fn arrow(&mut self, scene: &Scene, way: Vec2, is_far: bool) -> Option<Action> {
        let factor = if is_far { 10.0 } else { 1.0 };
        let pixel = *self.pointer.get_or_insert(self.camera.viewport.centre());
        match (&self.tool, &mut self.entry) {
            (Tool::Wall(_) | Tool::Outline, Some(entry)) => {
                entry.texts[1] = way.to_angle().to_degrees().to_string();
                return self.enter(scene);
            }
            (Tool::Select, None) if !scene.selection.is_empty() => {
                return dragging::nudge(scene, way * 10.0 * factor);
            }
            (Tool::Select | Tool::Pan, _) => self.camera.centre += way * 40.0 * factor / self.camera.scale,
            _ => {
                let to = self.camera.plan_from_screen(pixel) + way * 100.0 * factor;
                if !self.camera.visible().encloses(leeway_plan::Bounds::at(to)) {
                    self.camera.centre += way * 100.0 * factor;
                }
                self.pointer = Some(self.camera.screen_from_plan(to));
            }
        }
        None
    }
}
