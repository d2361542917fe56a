//! Passes bytes to the real API server, as a port forward or as a proxy that takes CONNECT.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::harness::User;

pub struct Relay {
    pub address: SocketAddr,
    /// For each connection, its CONNECT request if it made one.
    connections: Arc<Mutex<Vec<String>>>,
}

impl Relay {
    /// Whatever a client asks for, it gets this user's server.
    pub fn start(ip: &str, user: &User) -> Self {
        let server =
            super::kubeconfig(user)["clusters"][0]["cluster"]["server"].as_str().unwrap().replace("https://", "");
        let listener = TcpListener::bind((ip, 0)).unwrap();
        let relay = Self { address: listener.local_addr().unwrap(), connections: Arc::default() };
        let connections = relay.connections.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (server, connections) = (server.clone(), connections.clone());
                thread::spawn(move || relay_one(&client, &server, &connections));
            }
        });
        relay
    }

    pub fn take_connections(&self) -> Vec<String> {
        std::mem::take(&mut self.connections.lock().unwrap())
    }
}

fn relay_one(mut client: &TcpStream, server: &str, connections: &Mutex<Vec<String>>) -> io::Result<()> {
    let (mut byte, mut head) = ([0], String::new());
    client.peek(&mut byte)?;
    if byte == *b"C" {
        while !head.ends_with("\r\n\r\n") {
            client.read_exact(&mut byte)?;
            head.push(byte[0].into());
        }
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    }
    connections.lock().unwrap().push(head);
    let server = TcpStream::connect(server)?;
    let pass =
        |mut from: &TcpStream, mut to: &TcpStream| io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write));
    thread::scope(|scope| {
        scope.spawn(|| pass(client, &server));
        pass(&server, client)
    })
}
