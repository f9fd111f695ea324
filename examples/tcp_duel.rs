//! A duel between a server and two clients over loopback TCP. Each client has no content, and gets only its own deltas,
//! as bits.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::thread;

use cardscript::formats::{self, Format};
use cardscript::view::{Action, Delta, Question, View};
use cardscript::{Content, Game, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Serialize, Deserialize)]
enum ToClient {
    View(View),
    Delta(Delta),
    Choose(Vec<Action>),
    Question(Box<Question>),
}

fn main() -> Result {
    let content = Content::builder().load(concat!(env!("CARGO_MANIFEST_DIR"), "/content/duel"))?;
    let mut game = Game::new(&content, Setup::encounter("ford"), 7)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;

    let (mut seats, mut clients) = (Vec::new(), Vec::new());
    for (player, _) in game.state().entities() {
        clients.push(thread::spawn(move || client(address)));
        let (mut socket, _) = listener.accept()?;
        socket.set_nodelay(true)?;
        send(&mut socket, &ToClient::View(game.view(player)))?;
        seats.push((player, socket));
    }

    let (mut deltas, mut bytes) = (0, 0);
    game.begin(cardscript::Action::Start)?;
    loop {
        game.resolve()?;
        for (player, socket) in &mut seats {
            bytes += send(socket, &ToClient::Delta(game.view_delta(*player)))?;
            deltas += 1;
        }
        if game.outcome().is_some() && !game.is_busy() {
            break;
        }
        let next = game.question().map(|question| question.asked()).or(game.player());
        let (player, socket) = seats.iter_mut().find(|(player, _)| Some(*player) == next).ok_or("nobody is to act")?;
        if let Some(question) = game.view_question(*player) {
            send(socket, &ToClient::Question(Box::new(question)))?;
            game.answer_as(*player, &receive::<Vec<u32>>(socket)?)?;
        } else {
            send(socket, &ToClient::Choose(game.offers(*player).into_iter().map(|offer| offer.action).collect()))?;
            game.begin_as(*player, &receive(socket)?)?;
        }
    }

    for ((player, _), client) in seats.iter().zip(clients) {
        assert_eq!(client.join().map_err(|_| "a client panicked")??, game.view(*player));
    }
    let (outcome, round) = (game.outcome().ok_or("no outcome")?, game.state().turn().round);
    println!("{outcome:?} in round {round}: {deltas} deltas of {} bytes on average", bytes / deltas);
    Ok(())
}

/// Takes whatever is offered first, and gives its view at the end.
fn client(server: SocketAddr) -> Result<View> {
    let (mut socket, mut view) = (TcpStream::connect(server)?, View::default());
    while view.outcome.is_none() {
        match receive(&mut socket)? {
            ToClient::View(first) => view = first,
            ToClient::Delta(delta) => view.apply(&delta)?,
            ToClient::Choose(actions) => _ = send(&mut socket, actions.first().ok_or("no action")?)?,
            ToClient::Question(question) => _ = send(&mut socket, &(0..question.most).collect::<Vec<_>>())?,
        }
    }
    Ok(view)
}

/// A frame is its length in two bytes, then the bits. Gives that length.
fn send(socket: &mut TcpStream, message: &impl Serialize) -> Result<usize> {
    let bits = formats::to_bytes(Format::Bits, message)?;
    socket.write_all(&[&u16::try_from(bits.len())?.to_le_bytes()[..], &bits].concat())?;
    Ok(bits.len())
}

fn receive<T: DeserializeOwned>(socket: &mut TcpStream) -> Result<T> {
    let mut length = [0; 2];
    socket.read_exact(&mut length)?;
    let mut bits = vec![0; u16::from_le_bytes(length).into()];
    socket.read_exact(&mut bits)?;
    Ok(formats::from_bytes(Format::Bits, &bits)?)
}
