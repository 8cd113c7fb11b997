in vec3 direction;
out vec4 result;

void main()
{
    float up = direction.y * inversesqrt(dot(direction, direction));
    vec3 sky = mix(vec3(0.84, 0.9, 0.95), vec3(0.33, 0.53, 0.84), sqrt(abs(up)));
    vec3 ground = mix(vec3(0.62, 0.65, 0.65), vec3(0.3, 0.32, 0.33), sqrt(abs(up)));
    result = vec4(up > 0.0 ? sky : ground, 1.0);
}
