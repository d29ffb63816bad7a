import express from "express";
import { Auth } from "./auth";
import { Mail } from "./mail";

const app = express();
const auth = new Auth();
const mail = new Mail();

app.get("/me", (request, response) => {
  response.json(auth.verify(request.token));
});

app.post("/invite", (request, response) => {
  response.json(mail.verify(request.body.address));
});
