"""The chat API as small servers speak it."""

from openai.types.chat import ChatCompletion
from pydantic_ai.models.openai import LenientChatCompletion, OpenAIChatModel


class LenientChatModel(OpenAIChatModel):
    """Takes a reply that lacks the fields which OpenAI always sends, and which nothing here reads."""

    def validate_completion(self, response: ChatCompletion) -> LenientChatCompletion:
        reply = response.model_dump(warnings=False, exclude_none=True)
        choices = [{"index": 0, "finish_reason": "stop"} | choice for choice in reply.get("choices", ())]
        for choice in choices:
            choice["message"] = {"role": "assistant"} | choice.get("message", {})
        usual = {"id": "", "created": 0, "model": self.model_name}
        return LenientChatCompletion.model_validate(usual | reply | {"object": "chat.completion", "choices": choices})
