unsafe extern "C" {
    pub safe fn chime(times: i32) -> i32;
    pub safe static VOLUME: i32;
    pub unsafe static mut TONE: i32;
}

pub struct Bell {
    /// In grams.
    pub weight: u32,
    #[allow(dead_code)]
    rung: bool,
}

pub enum Sound {
    Silence,
    Ring(Bell),
    Peal { bells: u8 },
}

#[unsafe(no_mangle)]
pub fn toll<'a, T>(bell: &'a mut Bell, sound: Option<Sound>) -> impl Sized + use<'a, T> {
    let later = async |times| chime(times);
    let owned = async move || chime(0);
    if let Some(Sound::Peal { bells }) = sound && let 1 = chime(2) {
        bell.weight += 1;
    }
    let (at, rung) = (&raw const bell.weight, c"dong");
    let Bell { weight: grams, .. } = Bell { weight: 1, rung };
    let table = [const { None }; 2];
    match grams { ..5 => {} 5..9 => {} _ => {} }
    assert_eq!(Bell { weight: 2, rung }, bell.weight);
}

fn each(run: impl AsyncFn(u8) -> u8, other: impl for<'a> Fn(&'a u8)) -> impl Sized + use<> {}

ring_test!(rings_twice, |bell: Bell| {
    chime(2);
});

proptest! {
    #[test]
    fn never_cracks(times in 0..9) {
        chime(times);
    }
}

lazy_static! {
    pub static ref TOWER: Bell = cast();
}
